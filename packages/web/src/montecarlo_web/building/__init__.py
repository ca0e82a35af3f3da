"""The builder of a site. It runs on the author's computer, and needs Node and npm."""
