import io

from PIL import Image

from lexapp.publishing.pictures import prepare


def test_a_photograph_is_turned_upright_made_smaller_and_loses_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # Held sideways.
    exif[0x013B] = "The photographer"
    Image.new("RGB", (2000, 1000)).save(tmp_path / "a.jpg", exif=exif)
    picture = prepare(tmp_path / "a.jpg")
    assert (picture.width, picture.height, picture.suffix) == (700, 1400, ".jpg")
    assert b"photographer" not in picture.content


def test_a_drawing_becomes_a_picture(tmp_path):
    (path := tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">'
        '<rect width="2" height="1" fill="red"/></svg>'
    )
    assert Image.open(io.BytesIO(prepare(path).content)).getpixel((50, 50)) == (255, 0, 0)


def test_a_damaged_file_is_no_picture(tmp_path):
    (path := tmp_path / "a.png").write_bytes(b"\x89PNG and then nothing")
    assert prepare(path) is None
