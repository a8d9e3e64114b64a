package rule

// Coverage says how much of a package's code was followed.
type Coverage struct {
	// Functions counts those that touch conditions.
	Functions int
	Partial   []Partial
}

// A Partial is a function that a bound cut short. Silence on it is no clean result.
type Partial struct {
	Function, File string
	Line           int
	Reason         string
}
