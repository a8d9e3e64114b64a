enable: [field-optional]
disable: [patch-strategy]
test: true
unsafe-fixes: true
exclude-paths:
  - "*_mock.go"
exclude-types:
  - example.com/fixtures/releases/api.Fare
condition-types:
  - name: example.com/fixtures/releases/api.Check
    type: Name
    status: State
    time: Since
cache-sources:
  - example.com/fixtures/releases/stock.Fleet.Peek
copiers:
  - example.com/fixtures/releases/stock.Fleet.Twin
