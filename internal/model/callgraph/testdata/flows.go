// Each comment that starts with an arrow lists the targets of the last call on its line. "?" ends an open set.
package flows

func sand()    {}
func paint()   {}
func varnish() {}

type bench struct {
	tool  func()
	Spare func()
	unset func()
	coats []func()
	named map[string]func()
	crew  worker
}

type Shop struct{ Tool func() }

var (
	order  = []func(){sand, paint}
	Public = varnish
	rota   = []struct {
		name string
		do   func()
	}{{"sand", sand}, {name: "none", do: func() {}}}
)

func newBench(tool func(), coats ...func()) *bench {
	b := &bench{tool: tool, Spare: paint, coats: coats, crew: watched{joiner{}}}
	b.named["last"] = varnish
	return b
}

func setUp() *Shop {
	newBench(sand, paint, varnish)
	return &Shop{Tool: pick()}
}

func pick() func() { return paint }

func (b *bench) use(s *Shop, given func()) {
	sand()           // -> sand
	b.tool()         // -> sand
	b.Spare()        // -> paint
	b.unset()        // -> ?
	s.Tool()         // -> paint ?
	Public()         // -> varnish ?
	given()          // -> ?
	pick()()         // -> paint
	b.coats[0]()     // -> paint varnish
	b.named["any"]() // -> varnish
	for _, step := range order {
		step() // -> sand paint
	}
	for _, entry := range rota {
		entry.do() // -> sand literal
	}
	b.crew.work() // -> watched.work
	b.crew.rest() // -> joiner.rest
	rest := b.crew.rest
	rest() // -> joiner.rest
}

type worker interface {
	work()
	rest()
}

type joiner struct{}

func (joiner) work() {}
func (joiner) rest() {}

type idler struct{}

func (idler) work() {}
func (idler) rest() {}

var _ worker = idler{}

type watched struct{ worker }

func (w watched) work() {
	w.worker.work() // -> joiner.work
}

// Hire is open to every type that the package puts into the interface.
func Hire(w worker) {
	w.work() // -> watched.work joiner.work ?
}

type Carter interface{ cart() }

type mule struct{}

func (*mule) cart() {}

// Haul is open to every implementation, since the package makes no Carter itself.
func Haul(c Carter) {
	c.cart() // -> mule.cart ?
}

func lend(tool *func()) {}

func borrowed() {
	tool := sand
	lend(&tool)
	tool() // -> sand ?
}

func again(next func() func()) func() {
	f := next()
	f = again(next)
	f() // -> ?
	return f
}
