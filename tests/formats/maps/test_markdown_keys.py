import pytest

from tenfoot.formats.maps import read_map


@pytest.mark.parametrize(
    "text",
    [
        "# Vale\nProse.\n\n| Hex | Terrain | Name | Key |\n|-|-|-|-|\n| **0101** | forest | | Owls. |\n"
        "| 0102 | hills | Crow Hill Keep | Empty. |",
        "# Vale\n## 0101 Forest\nOwls.\n\n## Hex 0102: Crow Hill Keep (hills)\nEmpty.\n\n# Credits\nThe miller.",
        "- **0101** forest: Owls.\n- **0102:** Crow Hill Keep (hills) – Empty.",
    ],
)
def test_a_key_in_markdown(text):
    reading = read_map(text, "vale.md")
    found = [(place.terrain, place.label, place.key) for place in reading.map.hexes.values()]
    assert found == [("forest", "", "Owls."), ("hills", "Crow Hill Keep", "Empty.")]
    assert not reading.warnings
