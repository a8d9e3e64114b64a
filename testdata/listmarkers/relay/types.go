// Package relay passes types on, so that their markers must reach an indirect importer.
//
// +groupName=pottery.example.com
package relay

import (
	"example.com/fixtures/listmarkers/shared"
)

type (
	Keyed = shared.Keyed
	Loose = shared.Loose
	Firm  = shared.Firm
)

type Rekeyed shared.Keyed
