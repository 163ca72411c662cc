"""The backend of MaSo, a maths contest played on paper."""
