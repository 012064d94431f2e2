TALK = "I: How was it?\nR: The coffee is lovely.\n"


async def test_a_users_theme_is_offered_and_a_bad_one_is_reported(open_app, make_project, tmp_path):
    themes = tmp_path / "config/acamrit-tui/themes"
    themes.mkdir(parents=True)
    (themes / "sea.toml").write_text("accent = '#00aaaa'")
    (themes / "bad.toml").write_text("\naccent = 'sort of blue'")
    root = make_project({"a.txt": TALK})
    async with open_app(root) as user:
        assert "line 2: 'sort of blue' is not a colour" in " ".join(user.screen.split())
        await user.press("T")
        assert all(name in user.screen for name in ("dark", "light", "high-contrast", "sea"))
        await user.enter("sea")
    async with open_app(root) as user:
        assert user.app.current_theme.accent == "#00aaaa"
