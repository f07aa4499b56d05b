from tests.agents.pictures import picture


async def test_an_image_is_sent_once_beside_the_signed_file(thread, slack, idle):
    await thread.reach_draft()
    await thread.gate(after=await thread.say("", files={"quay.png": picture()}))
    slack.faults.lose_response("files.completeUploadExternal", times=2)

    await thread.say("approve")
    await thread.until(lambda: len(thread.files) == 2)
    await idle()

    article, image = thread.files
    assert b"](quay.png)" in article.content
    assert image.name == "quay.png"
    assert b"Secret Cove" not in image.content
