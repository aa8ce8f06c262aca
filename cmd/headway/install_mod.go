package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/headway/headway/cmd/internal/hostsettings"
	"github.com/headway/headway/cmd/internal/hostsetup"
	"github.com/headway/headway/plugin"
)

const (
	marketplaceName   = "headway"
	marketplaceFolder = "marketplace" // in the data folder
	marketplaceList   = `{
  "name": "headway",
  "owner": { "name": "Headway" },
  "plugins": [{ "name": "headway", "source": "./plugin" }]
}
`
)

func enabledPath() hostsettings.Path { return hostsettings.Path{"enabledPlugins", hostsettings.ModID} }

func marketplacePath() hostsettings.Path {
	return hostsettings.Path{"extraKnownMarketplaces", marketplaceName}
}

// marketplace is the folder that the embedded mod is unpacked into, and runs from.
func (s *setup) marketplace() string { return s.Data.Path(marketplaceFolder) }

// modSource returns where the settings say that the mod comes from: a folder, a
// repository or a URL.
func (s *setup) modSource() string {
	source := s.Settings.Get(append(marketplacePath(), "source"))
	return cmp.Or(source.Get("path").Str, source.Get("repo").Str, source.Get("url").Str)
}

func (s *setup) installMod() error {
	host, err := findHost()
	if err != nil {
		return fmt.Errorf("%w\nThe mod is installed through it. 'headway install --statusline' does not need it", err)
	}
	if !host.runsMods() {
		return fmt.Errorf("the mod needs Claude Code %s or later, and this is %s: run 'claude update', or use 'headway install --statusline'",
			oldestHost, host.version)
	}
	stale, err := s.staleModFiles()
	if err != nil {
		return err
	}
	earlier := s.modSource()
	if earlier != s.marketplace() {
		s.Settings.Remember(marketplacePath())
		s.Settings.Remember(enabledPath())
	}
	source := map[string]string{"source": "directory", "path": s.marketplace()}
	if err := errors.Join(s.Settings.Set(append(marketplacePath(), "source"), source), s.Settings.Set(enabledPath(), true)); err != nil {
		return err
	}
	if len(stale) == 0 && !s.Settings.Changed() {
		if listed, _ := host.mod(); listed.ID != "" { // if it cannot list, installing will say why
			s.Say("The mod is installed.")
			return nil
		}
	}

	s.Plan(
		hostsetup.Step{What: "unpack the mod into " + s.marketplace(), Do: func() error { return s.unpack(stale) }},
		host.Step("plugin", "marketplace", "add", s.marketplace()),
		host.Step("plugin", "install", hostsettings.ModID))
	if earlier != "" && earlier != s.marketplace() {
		s.Say("The mod no longer comes from %s. 'headway uninstall' goes back to that.", earlier)
	}
	s.Say("Installed the mod. It shows in the next Claude Code session, or after /reload-plugins.")
	return nil
}

// uninstallMod leaves alone a mod that came from anywhere but this program.
func (s *setup) uninstallMod() {
	if s.modSource() != s.marketplace() {
		if s.Settings.ModEnabled() {
			s.Say("The mod was installed another way. To remove it: claude plugin uninstall %s", hostsettings.ModID)
		}
		return
	}
	s.Settings.Restore(enabledPath())
	s.Settings.Restore(marketplacePath())
	if _, err := os.Stat(s.modSource()); err != nil && filepath.IsAbs(s.modSource()) { // a clone that has gone since
		s.Settings.Restore(enabledPath())
		s.Settings.Restore(marketplacePath())
	}
	earlier := s.modSource()
	// The settings alone turn the mod off. The rest keeps Claude Code's lists tidy.
	if host, err := findHost(); err == nil {
		if !s.Settings.Get(enabledPath()).Exists() {
			s.Plan(host.Step("plugin", "uninstall", "--keep-data", hostsettings.ModID).IfPossible())
		}
		if earlier == "" {
			s.Plan(host.Step("plugin", "marketplace", "remove", marketplaceName).IfPossible())
		} else {
			s.Plan(host.Step("plugin", "marketplace", "add", earlier).IfPossible())
		}
	}
	s.Plan(hostsetup.Step{What: "remove " + s.marketplace(), Do: func() error { return os.RemoveAll(s.marketplace()) }})
	if earlier == "" {
		s.Say("Removed the mod.")
	} else {
		s.Say("The mod comes from %s again.", earlier)
	}
}

// staleModFiles returns, by name in the data folder, the embedded files that the unpacked mod lacks.
func (s *setup) staleModFiles() (map[string][]byte, error) {
	files := map[string][]byte{marketplaceFolder + "/.claude-plugin/marketplace.json": []byte(marketplaceList)}
	err := fs.WalkDir(plugin.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[marketplaceFolder+"/plugin/"+name], err = plugin.Files.ReadFile(name)
		}
		return err
	})
	maps.DeleteFunc(files, func(name string, embedded []byte) bool {
		unpacked, err := s.Data.Read(name)
		return err == nil && bytes.Equal(unpacked, embedded)
	})
	return files, err
}

func (s *setup) unpack(files map[string][]byte) error {
	for name, content := range files {
		if err := s.Data.Write(name, content); err != nil {
			return err
		}
	}
	return nil
}
