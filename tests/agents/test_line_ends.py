"""Bare carriage returns end a line as any other line end does."""

TEXT = "# Port\r\rPilots board at dawn.\r\r## Traffic\r\rIt had 70,001 calls.\r\r## End\r\rCalm.\r"


async def test_a_draft_that_the_writer_ends_with_carriage_returns_is_reviewed(thread, model):
    def with_carriage_returns(_, usual):
        text = f"{usual.markdown}\n\nIt had 70,001 calls.\n"
        return usual.model_copy(update={"markdown": text.replace("\n", "\r")})

    model.script("write", with_carriage_returns, times=5)

    review = await thread.reach_draft()

    assert "approve" in review.gate.actions
    assert "\n\n## " in thread.last("draft").body
    assert "70,001" not in thread.last("draft").body or "70,001" in review.body


async def test_an_upload_with_carriage_returns_is_checked_and_shown(thread):
    await thread.reach_draft()

    await thread.upload("mine-v1.md", TEXT)

    [own] = (await thread.record())["versions"][-1]["audit"]["own"]
    assert "70,001" in own["text"]
    assert (await thread.text()).startswith(TEXT.replace("\r", "\n").strip())
