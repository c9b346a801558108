package analyze

// In a game whose levels or tests each require most of it, analysing every
// program whole would take time in proportion to the square of its size. So a
// file is part of a few programs for free, and of more only while it fits what
// each may borrow. A module that is left out counts as missing, which can only
// make the linter quieter.

const (
	freeUses = 2
	// A program may borrow this many bytes, and borrowFactor times its entry script's size.
	borrowBase   = 8 << 10
	borrowFactor = 2
	// Stormworks scripts are mostly made of libraries, and are small by the game's rule.
	stormworksBorrowBase = 48 << 10
)

// An allowance decides which files one program includes.
type allowance struct {
	uses    map[string][]Entry // of each file, by the programs made before
	left    int
	refused map[string]bool
}

func newAllowance(entry *unit, uses map[string][]Entry) *allowance {
	base := borrowBase
	if entry.profile.Includes(stormworksProfile) {
		base = stormworksBorrowBase
	}
	return &allowance{uses: uses, left: base + borrowFactor*len(entry.file.Code), refused: map[string]bool{}}
}

// admits is asked once about a file that it admits. With no uses, it repeats earlier decisions.
func (a *allowance) admits(u *unit) bool {
	path := u.file.Path()
	if len(a.uses[path]) >= freeUses && !a.refused[path] {
		if size := len(u.file.Code); size <= a.left {
			a.left -= size
		} else {
			a.refused[path] = true
		}
	}
	return !a.refused[path]
}
