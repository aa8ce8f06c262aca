// Package hosttest drives the real Claude Code in tests: interactive, in a
// pseudo-terminal, against a scripted Messages API.
//
//	func TestMain(m *testing.M) { hosttest.Main(m) }
//
//	func TestLine(t *testing.T) {
//		host := hosttest.New(t, hosttest.Config{Env: []string{hosttest.TaskTools}})
//		host.InstallMod()
//		term := host.Start()
//		term.Prompt("Add a health endpoint")
//		host.Reply(hosttest.CreateTasks("Add the handler", "Wire the routes"))
//		term.Wait(`Add the handler \(0/2\)`)
//	}
//
// The model's side is a [Conversation]. A request that finds no reply scripted
// is held until one is, so Claude stays in mid-turn for as long as a test needs
// and no test has to sleep.
//
// Claude Code runs with a scratch home, an environment that holds only what is
// set here, and a dummy key. [Main] moves the whole test process into a network
// namespace with only loopback, which Claude Code, the scripted API and any
// server that a test starts all share.
//
// `make host` fetches Claude Code, and HOST_VERSION picks one of the releases
// that it has fetched. Without the program, or without Linux's user namespaces,
// [New] skips the test, or fails it when CI is "true".
package hosttest
