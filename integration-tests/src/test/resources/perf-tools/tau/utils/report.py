#!/usr/bin/env python
print("report")
