//go:build !linux

package load

func preferHugePages(int) {}
