"""Plain data and files: errors, frozen values, the codec, schemas, reading and replacing files."""
