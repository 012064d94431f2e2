{% macro fill(ink) -%}
<a:solidFill>{% if ink == "plain" %}<a:schemeClr val="accent1"/>{% else %}<a:srgbClr val="{{ inks.INKS[ink] }}"/>{% endif %}</a:solidFill>
{%- endmacro %}
{% macro look(colour="") -%}
<a:pPr><a:defRPr sz="{{ size }}" b="0"><a:solidFill>{% if colour %}<a:srgbClr val="{{ colour }}"/>{% else %}<a:schemeClr val="tx1"/>{% endif %}</a:solidFill></a:defRPr></a:pPr>
{%- endmacro %}
{% macro text(colour="") -%}
<c:txPr><a:bodyPr/><a:lstStyle/><a:p>{{ look(colour) }}<a:endParaRPr lang="en-GB"/></a:p></c:txPr>
{%- endmacro %}
{% macro words(said) -%}
<c:tx><c:rich><a:bodyPr wrap="none"/><a:lstStyle/><a:p>{{ look() }}<a:r><a:rPr lang="en-GB" sz="{{ size }}" b="0"/><a:t>{{ said }}</a:t></a:r></a:p></c:rich></c:tx>
{%- endmacro %}
{% macro shown(place) -%}
<c:dLblPos val="{{ place }}"/><c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
{%- endmacro %}
{% macro corner(x, y) -%}
<c:xMode val="edge"/><c:yMode val="edge"/><c:x val="{{ x }}"/><c:y val="{{ y }}"/>
{%- endmacro %}
{% set last = labels | length + 1 %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<c:roundedCorners val="0"/>
<c:chart>
<c:title>{{ words(chart.caption) }}<c:layout><c:manualLayout>{{ corner(0, 0) }}</c:manualLayout></c:layout><c:overlay val="0"/></c:title>
<c:autoTitleDeleted val="0"/>
<c:plotArea>
<c:layout><c:manualLayout><c:layoutTarget val="inner"/>{{ corner(plot[0], plot[1]) }}<c:w val="{{ plot[2] }}"/><c:h val="{{ plot[3] }}"/></c:manualLayout></c:layout>
<c:barChart>
<c:barDir val="bar"/><c:grouping val="{{ 'stacked' if chart.is_toned else 'clustered' }}"/><c:varyColors val="0"/>
{% for name in chart.series %}
{% set place, column = loop.index0, "BCDE"[loop.index0] %}
<c:ser>
<c:idx val="{{ place }}"/><c:order val="{{ place }}"/>
<c:tx><c:strRef><c:f>Sheet1!${{ column }}$1</c:f><c:strCache><c:ptCount val="1"/><c:pt idx="0"><c:v>{{ name }}</c:v></c:pt></c:strCache></c:strRef></c:tx>
<c:spPr>{{ fill(name if chart.is_toned else chart.bars[0].ink) }}</c:spPr><c:invertIfNegative val="0"/>
{% if chart.is_toned %}
<c:dLbls><c:numFmt formatCode="[&gt;={{ least_labelled }}]#,##0;&quot;&quot;" sourceLinked="0"/><c:spPr><a:noFill/></c:spPr>{{ text(inks.ON_INK[name]) }}{{ shown("ctr") }}</c:dLbls>
{% else %}
{% for bar in chart.bars %}
{% if bar.ink != chart.bars[0].ink %}
<c:dPt><c:idx val="{{ loop.index0 }}"/><c:invertIfNegative val="0"/><c:bubble3D val="0"/><c:spPr>{{ fill(bar.ink) }}</c:spPr></c:dPt>
{% endif %}
{% endfor %}
<c:dLbls>
{% for bar in chart.bars %}
<c:dLbl><c:idx val="{{ loop.index0 }}"/>{{ words(bar.figure) }}{{ shown("outEnd") }}</c:dLbl>
{% endfor %}
<c:spPr><a:noFill/></c:spPr>{{ text() }}{{ shown("outEnd") }}</c:dLbls>
{% endif %}
<c:cat><c:strRef><c:f>Sheet1!$A$2:$A${{ last }}</c:f><c:strCache><c:ptCount val="{{ last - 1 }}"/>
{% for label in labels %}<c:pt idx="{{ loop.index0 }}"><c:v>{{ label }}</c:v></c:pt>{% endfor %}
</c:strCache></c:strRef></c:cat>
<c:val><c:numRef><c:f>Sheet1!${{ column }}$2:${{ column }}${{ last }}</c:f><c:numCache><c:formatCode>General</c:formatCode><c:ptCount val="{{ last - 1 }}"/>
{% for bar in chart.bars %}<c:pt idx="{{ loop.index0 }}"><c:v>{{ bar.values[place] }}</c:v></c:pt>{% endfor %}
</c:numCache></c:numRef></c:val>
</c:ser>
{% endfor %}
<c:gapWidth val="40"/>{% if chart.is_toned %}<c:overlap val="100"/>{% endif %}<c:axId val="1"/><c:axId val="2"/>
</c:barChart>
<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="maxMin"/></c:scaling><c:delete val="0"/><c:axPos val="l"/><c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/><c:spPr><a:ln><a:noFill/></a:ln></c:spPr>{{ text() }}<c:crossAx val="2"/><c:crosses val="autoZero"/><c:tickLblSkip val="1"/></c:catAx>
<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/><c:max val="{{ most }}"/><c:min val="0"/></c:scaling><c:delete val="1"/><c:axPos val="t"/><c:crossAx val="1"/><c:crosses val="autoZero"/><c:crossBetween val="between"/></c:valAx>
<c:spPr><a:noFill/></c:spPr>
</c:plotArea>
{% if chart.is_toned %}
<c:legend><c:legendPos val="t"/><c:layout><c:manualLayout>{{ corner(0, (0.48 * plot[1]) | round(4)) }}<c:w val="{{ key_width }}"/><c:h val="{{ (0.48 * plot[1]) | round(4) }}"/></c:manualLayout></c:layout><c:overlay val="0"/>{{ text() }}</c:legend>
{% endif %}
<c:plotVisOnly val="1"/>
</c:chart>
<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData>
</c:chartSpace>
