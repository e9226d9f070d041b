"""PDFs, SVG and the recap's page: laying out what the layers below have worked out."""
