from acamrit_tui import api


async def test_a_project_is_exported_and_another_imported(open_app, twelve_people, make_project):
    other = api.open_project(make_project({"a.txt": "I: Well?\nR: The tram is quick."}, "other"))
    other.code("Trams", yes=other.passages()[0]["passage"])
    other.export_project(twelve_people / "theirs.qdpx")
    async with open_app(twelve_people) as user:
        await user.press("x")
        await user.enter("REFI")
        await user.press("enter")
        assert (twelve_people / "exports/project.qdpx").exists()
        await user.press("x")
        await user.enter("REFI")
        await user.enter("Import")
        await user.press("enter")
        assert "1 text, 1 category, 1 coding" in user.screen
        await user.press("escape")
        assert "imported/a.txt" in user.app.session.corpus.manifest.entries
