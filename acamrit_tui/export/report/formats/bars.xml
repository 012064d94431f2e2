{% set label, figure = (0.27 * width) | int, (0.16 * width) | int %}
{% set step = (width - label - figure) // steps %}
{% macro cell(size, span, text="", fill="", colour="", align="left", indent=0, keep=true) -%}
<w:tc><w:tcPr><w:tcW w:w="{{ size }}" w:type="dxa"/><w:gridSpan w:val="{{ span }}"/>
{%- if fill %}<w:shd w:val="clear" w:color="auto" w:fill="{{ fill }}"/>{% endif %}<w:vAlign w:val="center"/></w:tcPr>
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{% if keep %}<w:keepNext/>{% endif %}<w:spacing w:before="20" w:after="20"/><w:ind w:left="{{ indent }}"/><w:jc w:val="{{ align }}"/></w:pPr>
{%- if text %}<w:r>{% if colour %}<w:rPr><w:color w:val="{{ colour }}"/></w:rPr>{% endif %}<w:t>{{ clean(text) }}</w:t></w:r>{% endif %}</w:p></w:tc>
{%- endmacro %}
<w:tbl xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:tblPr><w:tblW w:w="{{ label + figure + steps * step }}" w:type="dxa"/>
<w:tblBorders><w:insideH w:val="single" w:sz="24" w:color="{{ inks.WHITE }}"/></w:tblBorders><w:tblLayout w:type="fixed"/>
<w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblGrid><w:gridCol w:w="{{ label }}"/>{% for _ in range(steps) %}<w:gridCol w:w="{{ step }}"/>{% endfor %}<w:gridCol w:w="{{ figure }}"/></w:tblGrid>
{% for bar, pieces in rows %}
{% set keep = not loop.last and loop.length <= 20 %}
{% set spare = steps - pieces | sum(attribute=2) %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{{ cell(label, 1, bar.label, indent=200 * bar.depth, keep=keep) }}
{% for ink, value, span in pieces %}
{% set shown = "{:,}".format(value) if chart.is_toned and value >= chart.least_labelled else "" %}
{{ cell(span * step, span, shown, inks.INKS[ink], inks.ON_INK.get(ink, ""), "center", keep=keep) }}
{% endfor %}
{{ cell(figure + spare * step, spare + 1, bar.figure, indent=100, keep=keep) }}
</w:tr>
{% endfor %}
</w:tbl>
