"""What the property tests share: the same few examples on every run, and text that is hard on Unicode."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

quick = settings(
    max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

_AWKWARD = [
    *"aAbcehIiİıŠšßéñ ςΣ'’-‐.,!?\"“”()_/@:12۳ \t\xa0\xad\u200b\u200c\u200f\u0301\u030c",
    *"كکيیهاـَمनि中ﬁŉ😀",
    *["n't", "'s", "Dr.", "www.a.org", "...", " ها", "می ", "ch", " ", " "],
]
awkward_text = st.lists(st.sampled_from(_AWKWARD), max_size=14).map("".join)
any_text = awkward_text | st.text(max_size=12)
