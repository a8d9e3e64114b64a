package kinds

func markAny(o any, reason string) {
	switch o := o.(type) {
	case *Wheel:
		markStatus(&o.Status, reason)
	case *Slab:
		markStatus(&o.Status, reason)
	}
}

func Switched(s *Slab) {
	markAny(s, "Switched") // note: Slab Ready=True/Switched
}
