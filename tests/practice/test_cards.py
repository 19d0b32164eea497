from PIL import Image

from tests.practice.cards import contact_sheet


async def test_a_contact_sheet_names_what_does_not_fit(tg, tmp_path):
    row = [{"text": text, "callback_data": "a"} for text in ("Roll", "Far too long to share a row")]
    cards = [
        await tg.send("Fine", reply_markup={"inline_keyboard": [[button] for button in row]}),
        await tg.send("Tight", reply_markup={"inline_keyboard": [row]}),
        await tg.send("Line\n" * 40),
    ]
    clipped, tall = await contact_sheet(cards, tmp_path / "cards.png")
    assert clipped == "'Tight': clips 'Far too long to share a row'"
    assert tall.startswith("'Line") and tall.endswith("px tall")
    assert Image.open(tmp_path / "cards.png").width == 3 * 360
