// Package exceptions holds code that only an exception keeps silent, each beside a twin that is reported.
// A twin's line ends in "// want" and the rule.
package exceptions
