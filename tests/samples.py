"""Small model-written corpora for the tests."""

FRAMES = {
    "I like {}.": "J'aime {}.",
    "Do you like {}?": "Aimes-tu {} ?",
    "I hate {}.": "Je déteste {}.",
    "We want {}.": "Nous voulons {}.",
}
THINGS = {"dogs": "les chiens", "music": "la musique", "tea": "le thé", "rain": "la pluie", "snow": "la neige"}
HOLES = {"I hate music.", "We want rain.", "Do you like snow?"}
PAIRS = [
    (frame.format(thing), cadre.format(chose))
    for frame, cadre in FRAMES.items()
    for thing, chose in THINGS.items()
    if frame.format(thing) not in HOLES
]
ENGLISH = [english for english, _ in PAIRS]
PHRASES = "en\tfr\n" + "".join(f"{english}\t{french}\n" for english, french in PAIRS)


def texts(rows, kind=None):
    return {cell.text for row in rows for cell in row if kind in (None, cell.kind)}
