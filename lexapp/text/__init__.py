"""Language profiles: decoding, folding, tokens, sentences and alphabetical order."""
