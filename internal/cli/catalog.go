package cli

import "errors"

func (p *project) catalog() (exitCode, error) {
	return unchecked, errors.New("catalog is not built yet")
}
