from acamrit_tui.semstat.tables.listing import Column, Listing

TALK = "I: How was it?\nR: The coffee is lovely.\n"


async def test_the_table_asks_only_for_the_rows_on_screen(open_app, make_project):
    asked = []

    def page(start, stop):
        asked.extend(range(start, stop))
        return [{"n": n} for n in range(start, stop)]

    async with open_app(make_project({"a.txt": TALK})) as user:
        user.app.tab.table.show(Listing("", [Column("n", "N", "number")], 10_000_000, page))
        await user.press("end", "pageup", "up")
        assert "9,999,98" in user.cursor_line and len(asked) < 200
