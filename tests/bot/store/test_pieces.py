from agents.contract import Standing
from bot.store.home_index import HomeEntry, HomeIndex, Listing


def piece(number, phase="drafted", *, by="U1", channel="C1"):
    standing = Standing(title=f"Piece {number}", phase=phase, version=1, language="en")
    return HomeEntry(
        thread=str(number), channel=channel, started=number, standing=standing, people={by}
    )


def threads(listing):
    return [each.thread for each in listing.newest], listing.more


async def test_lists_are_newest_first_and_count_only_the_channels_asked_for(redis):
    pieces = HomeIndex(redis)
    for number in range(9):
        await pieces.update(piece(number, channel=f"C{number % 3}"))

    assert threads(await pieces.drafted({"C0", "C1"}, 3)) == (["7", "6", "4"], 3)
    assert threads(await pieces.worked_on("U1", {"C2"}, 5)) == (["8", "5", "2"], 0)
    assert await pieces.drafted(set(), 3) == await pieces.worked_on("U2", {"C0"}, 3) == Listing()


async def test_a_change_after_sign_off_opens_the_piece_again_for_everyone(redis):
    pieces = HomeIndex(redis)
    await pieces.update(piece(1))
    await pieces.update(piece(1, "approved", by="U2"))
    assert await pieces.worked_on("U1", {"C1"}, 5) == await pieces.drafted({"C1"}, 5) == Listing()

    await pieces.update(piece(1, by="U3"))

    assert threads(await pieces.worked_on("U1", {"C1"}, 5)) == (["1"], 0)


async def test_erasing_a_thread_leaves_nothing_of_it(redis):
    pieces = HomeIndex(redis)
    for person in ("U1", "U2"):
        await pieces.update(piece(1, by=person))

    await pieces.erase("1")

    assert await redis.keys() == []
