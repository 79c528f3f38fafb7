"""Meeting other ships."""
