package text

// Cut returns text with limit characters at most, the last of them an ellipsis
// if some were left out.
func Cut(text string, limit int) string {
	count, last := 0, 0
	for i := range text {
		if count++; count > limit {
			return text[:last] + "…"
		}
		last = i
	}
	return text
}
