//go:build !linux

package hosttest

import "errors"

func isolate() error {
	return errors.New("only Linux has the network namespaces that keep it offline")
}
