"""Companions, through Slack."""


async def test_a_signed_piece_gets_a_whole_japanese_version_and_a_social_post(bot, thread):
    await thread.reach_draft()
    article = (await thread.approve()).content.decode()

    await thread.say("a Japanese version and a social post")
    await thread.until(lambda: len(thread.replies("review")) == 3)
    assert "Translation (Japanese) · How do small" in str(await thread.home())
    await thread.say("approve the translation")
    await thread.say("approve the post")

    await thread.until(lambda: len(thread.files) == 3)
    translation, post = (it.content.decode() for it in thread.files[1:])
    body, translated = (it.split("---\n", 2)[2] for it in (article, translation))
    assert translated != body == translated.replace("〔ja〕", "")
    assert "piece: translation-ja" in translation
    assert 0 < len(post.split("---\n", 2)[2].strip()) <= 280
    assert "Social post · v1 approved by" in thread.replies("signoff")[-1].text
