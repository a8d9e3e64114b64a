// Plant puts faults into copies of checkouts, one at a time, and counts those that a condlint binary finds.
//
// Sites are chosen from syntax and types, with none of condlint's code or findings. An edit must still type-check.
// Generated files, tests, and the folders of tests and examples are left out. A condition is a struct with the fields
// Type, Status and LastTransitionTime. A set is an assignment to a list of them or into one, here or in a static callee.
//
//	cache-copy     Drops the DeepCopy of an object from a lister, where a set on the copy follows.
//	snapshot-copy  Drops a DeepCopy, where a set on the copy or the original follows, and after it a DeepEqual
//	               of the two or a status patch with one as its base.
//	stamp-always   Makes a test of two Statuses say that they differ, where the branch for that stamps the clock
//	               or the other keeps the old time. The test looks at no Reason or Message, no other test in the
//	               function looks at Status alone, and its block does not assign the time afterwards.
//	widen-test     Makes such a test compare the Messages too, where neither has been assigned yet.
//	drop-write     Drops a status write that follows a set with no save or fetch between. The function fetched the
//	               object into its own variable, does not give it away, and may save nothing afterwards.
//	main-endpoint  Sends such a write to the main resource. With controller-runtime it need not be the owner's
//	               last, since the reply wipes the set.
//
// A fault is found if its package gets a finding of a fitting rule that it did not have. Paths are those of the
// control-flow graph, and callers are not read: one that rules the fault out makes a miss that is none.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type options struct {
	binary   string
	packages string
	perKind  int
	only     *regexp.Regexp
	why      bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("plant: ")
	o := options{only: regexp.MustCompile("")}
	flag.StringVar(&o.packages, "packages", "./...", "the `pattern` of the packages to plant in")
	flag.IntVar(&o.perKind, "max", 4, "the most faults of one kind in one checkout")
	flag.BoolVar(&o.why, "why", false, "ask condlint why at each miss, with the fault in place")
	flag.Func("only", "plant only the faults whose \"KIND FILE:LINE\" matches this `regexp`", func(text string) (err error) {
		o.only, err = regexp.Compile(text)
		return err
	})
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: scripts/plant [flags] BINARY CHECKOUT...\nEach checkout is the root of a Go module, and is not changed.")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() < 2 || o.perKind < 1 {
		flag.Usage()
		os.Exit(2)
	}
	var err error
	if o.binary, err = filepath.Abs(flag.Arg(0)); err == nil {
		err = run(os.Stdout, o, flag.Args()[1:])
	}
	if err != nil {
		log.Fatal(err)
	}
}

type tally struct{ planted, found int }

func run(w io.Writer, o options, checkouts []string) error {
	tallies := map[*kind]tally{}
	for _, checkout := range checkouts {
		if err := try(w, o, checkout, tallies); err != nil {
			return fmt.Errorf("%s: %w", checkout, err)
		}
	}
	var total tally
	var summary strings.Builder
	for _, k := range kinds {
		t := tallies[k]
		total = tally{total.planted + t.planted, total.found + t.found}
		fmt.Fprintf(&summary, "%-14s %3d of %3d\n", k.name, t.found, t.planted)
	}
	if total.planted == 0 {
		return fmt.Errorf("no site for a fault in %s", strings.Join(checkouts, ", "))
	}
	_, err := fmt.Fprintf(w, "\n%sfound %d of %d faults (%d%%)\n", &summary, total.found, total.planted, 100*total.found/total.planted)
	return err
}

// try plants the faults of one checkout.
func try(w io.Writer, o options, checkout string, tallies map[*kind]tally) (err error) {
	copied, err := newWorkspace(o.binary, checkout)
	if err != nil {
		return err
	}
	defer copied.remove()
	all, err := findSites(copied.root, o.packages)
	if err != nil {
		return err
	}
	for _, s := range sample(all, o.perKind) {
		if !o.only.MatchString(s.kind.name + " " + s.place()) {
			continue
		}
		result, err := copied.plant(s, o.why)
		if err != nil {
			return fmt.Errorf("%s: %w", s.place(), err)
		}
		t := tallies[s.kind]
		t.planted++
		verdict, detail := "MISSED", s.change+result.why
		if result.rule != "" {
			t.found++
			verdict, detail = "found", result.rule
		}
		tallies[s.kind] = t
		if _, err := fmt.Fprintf(w, "%-6s %-13s %s: %s\n", verdict, s.kind.name, filepath.Join(checkout, s.place()), detail); err != nil {
			return err
		}
	}
	return nil
}

// sample spreads its choice evenly, since neighbouring sites tend to be alike.
func sample(all []site, perKind int) (chosen []site) {
	for _, k := range kinds {
		var alike []site
		for _, s := range all {
			if s.kind == k {
				alike = append(alike, s)
			}
		}
		n := min(len(alike), perKind)
		for i := range n {
			chosen = append(chosen, alike[i*len(alike)/n])
		}
	}
	return chosen
}
