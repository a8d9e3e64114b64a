package main

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

// scripts/bench compares condlint with a plugin that does nothing.
func init() {
	register.Plugin("empty", func(any) (register.LinterPlugin, error) { return empty{}, nil })
}

type empty struct{}

func (empty) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers declares a fact, as condlint does, so that every dependency is analysed.
func (empty) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	run := func(*analysis.Pass) (any, error) { return nil, nil }
	return []*analysis.Analyzer{{Name: "empty", Doc: "do nothing", FactTypes: []analysis.Fact{new(unused)}, Run: run}}, nil
}

type unused struct{}

func (*unused) AFact() {}
