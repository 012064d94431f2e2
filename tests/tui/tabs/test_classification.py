async def test_groups_stand_side_by_side_and_a_cell_opens_its_lines(open_app, twelve_people):
    async with open_app(twelve_people) as user:
        await user.press("L", "end", "up", "c")
        await user.find_row("animals")
        assert [cell for cell in user.cursor_line.split() if cell.isdigit()] == ["0", "12"]
        await user.press("right", "enter")
        assert "by m" in user.lines[2] and "dog" in user.cursor_line
        await user.press("backspace", "backspace")
        assert "sex = m" in user.lines[-2]
