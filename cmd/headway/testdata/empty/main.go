// Empty does nothing. The benchmarks give each cost as a ratio to running it.
package main

func main() {}
