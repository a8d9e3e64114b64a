package cli

import "errors"

func (p *project) why() (exitCode, error) {
	return unchecked, errors.New("why is not built yet")
}
