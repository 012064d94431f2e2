TALK = "I: How was it?\nR: The coffee is lovely.\n"


async def test_keys_that_arrive_in_a_burst_go_where_they_were_meant(open_app, make_project):
    async with open_app(make_project({"a.txt": TALK})) as user:
        await user.burst("C", "slash", *"lovely", "enter", "e", "t", *"weather", "enter", "P")
        assert "Weather" in user.screen
