"""What a language's text is made of: letters, words and sentences."""

from lexapp.text.profile import Profile, bundled_languages

__all__ = ["Profile", "bundled_languages"]
