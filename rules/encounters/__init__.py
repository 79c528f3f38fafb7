"""Run encounters with other ships."""
