package optin

type Tally struct{ Pots int }

func (t *Tally) Add() { t.Pots++ }

func (t *Tally) Empty() bool { return t.Pots == 0 }

func AddToCopy(tallies map[string]Tally) {
	t := tallies["east"]
	t.Add() // want `Add writes Pots of t.*\[map-copy\]$`
}

func AddAndStore(tallies map[string]Tally) {
	t := tallies["east"]
	t.Add()
	tallies["east"] = t
}

func ReadCopy(tallies map[string]Tally) bool {
	t := tallies["east"]
	return t.Empty()
}

func AddThroughPointer(tallies map[string]*Tally) {
	t := tallies["east"]
	t.Add()
}
