// Package clock prints the time, and knows nothing of conditions.
package clock

import "time"

func Printed() string { return time.Now().UTC().Format(time.RFC3339) }
