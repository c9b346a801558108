package sim

import "bytes"

// A Log hands on what scripts print in whole lines, so that none is cut within a character.
type Log struct {
	Line    func(text string)
	pending []byte
}

// longestLine bounds what is held for a script that never ends its line.
const longestLine = 1 << 16

// Write implements [io.Writer].
func (l *Log) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		text, ends := bytes.CutSuffix(part, []byte("\n"))
		if l.pending = append(l.pending, text...); ends || len(l.pending) > longestLine {
			l.Line(string(l.pending))
			l.pending = l.pending[:0]
		}
	}
	return len(p), nil
}

// Flush hands on a last line that has no end.
func (l *Log) Flush() {
	if len(l.pending) > 0 {
		_, _ = l.Write([]byte("\n"))
	}
}
