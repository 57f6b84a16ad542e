"""The teacher's round: handing out the course, worksheets, serving, and the class report."""
