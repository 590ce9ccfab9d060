"""How Cluelo's bots play: who wins, and what the culprit gives away."""
