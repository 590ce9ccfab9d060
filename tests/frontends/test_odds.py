from frontends.odds import percent, percent_text


def test_only_a_certainty_shows_as_one():
    total = 10**30
    counts = [0, 1, total // 140, total // 100, total // 3, total - total // 100, total - 1, total]
    assert [percent(count, total) for count in counts] == [0, 0.5, 0.5, 1, 33, 99, 99.5, 100]
    printed = " ".join(percent_text(count, total) for count in counts)
    assert printed == "0% <1% <1% 1% 33% 99% >99% 100%"
