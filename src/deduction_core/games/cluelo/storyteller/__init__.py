"""The mode `judge=storyteller`, in which players use their own words and the Judge reads them."""
