package evidence

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

type state func(*api.Kiln) state

func loading(*api.Kiln) state { return closing }

func closing(*api.Kiln) state { return lighting }

func lighting(k *api.Kiln) state {
	set(k, "Lit", "True")
	return nil
}

func RunsStatesAndDrops(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	for next := state(loading); next != nil; {
		next = next(k) // want unsaved-return
	}
	return nil
}

func RunsStatesAndSaves(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	for next := state(loading); next != nil; {
		next = next(k)
	}
	return c.Status().Update(ctx, k)
}

type programme struct{ steps []func(*api.Kiln) }

func newProgramme() *programme { return &programme{} }

func (p *programme) then(step func(*api.Kiln)) *programme {
	p.steps = append(p.steps, step)
	return p
}

func (p *programme) run(k *api.Kiln) { // undecided unsaved-return: step (line
	for _, step := range p.steps {
		step(k)
	}
}

func glaze(k *api.Kiln) { set(k, "Glazed", "True") }

func logGlaze(k *api.Kiln) { println(meta.FindStatusCondition(k.Status.Conditions, "Glazed").Reason) }

func logBisque(k *api.Kiln) {
	println(meta.FindStatusCondition(k.Status.Conditions, "Bisque").Reason) // want unchecked-find
}

func BuildsAProgramme(k *api.Kiln) { newProgramme().then(glaze).then(logGlaze).then(logBisque).run(k) }

var byPhase = map[string]func(*Batch){"Loading": load}

func load(b *Batch) { // undecided blind-append: a field beside the list
	b.Phase, b.Conditions = "Loaded", append(b.Conditions, Milestone{Type: "Loaded", Status: "True"})
}

func TableMayGuard(b *Batch) {
	if step, ok := byPhase[b.Phase]; ok {
		step(b)
	}
}

var byCommand = map[string]func(*Batch){"unload": unload}

func unload(b *Batch) {
	b.Phase, b.Conditions = "Empty", append(b.Conditions, Milestone{Type: "Empty", Status: "True"}) // want blind-append
}

func TableCannotGuard(b *Batch, command string) {
	if step, ok := byCommand[command]; ok {
		step(b)
	}
}

func StepsThroughNames(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	for stage := "load"; ; {
		switch stage {
		case "load":
			stage = "close"
		case "close":
			stage = "light"
		default:
			if err == nil {
				set(k, "Lit", "True") // want unsaved-return
			}
			return err
		}
	}
}

func StepsThroughNamesAndSaves(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	for stage := "load"; err == nil; {
		switch stage {
		case "load":
			stage = "close"
		case "close":
			stage = "light"
		default:
			set(k, "Lit", "True")
			return c.Status().Update(ctx, k)
		}
	}
	return err
}

// A field has the candidates of all the values of its struct, so that either hand might seem to do either chore.

type hand struct {
	chore func(context.Context, client.Client, *api.Kiln) error
}

type Crew struct{ first, second *hand }

func NewCrew() *Crew { return &Crew{&hand{lightIt}, &hand{saveIt}} }

func lightIt(_ context.Context, _ client.Client, k *api.Kiln) error {
	set(k, "Lit", "True")
	return nil
}

func saveIt(ctx context.Context, c client.Client, k *api.Kiln) error {
	return c.Status().Update(ctx, k)
}

func (crew *Crew) Work(ctx context.Context, c client.Client) error { // undecided unsaved-return: another value of its struct
	k, err := fetch(ctx, c)
	if err != nil || crew.first.chore(ctx, c, k) != nil {
		return err
	}
	return crew.second.chore(ctx, c, k)
}
