import tomllib


async def test_names_are_kept_and_words_masked_from_the_export_key(open_app, make_project):
    root = make_project(
        {
            "a.txt": "I: Who?\nR: I like Meryl Streep and Tom Hanks. My sister Joanna has lupus.\n",
            "b.txt": "I: Who?\nR: Meryl Streep is good, and so is Tom Hanks.\n",
        }
    )

    def saved(key):
        return tomllib.loads((root / "acamrit.toml").read_text())[key]

    async with open_app(root) as user:
        await user.press("x")
        await user.enter("masking")
        assert "Meryl Streep" in user.cursor_line and "[name]" in user.cursor_line
        await user.press("down", "K")
        assert saved("keep") == ["Meryl Streep", "Tom Hanks"] and "kept" in user.cursor_line
        await user.press("k")
        assert saved("keep") == ["Meryl Streep"] and "Joanna" in user.cursor_line
        await user.press("m")
        await user.enter("lupus")
        assert saved("mask") == ["lupus"] and "[masked]" in user.screen
