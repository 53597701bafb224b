"""Moving pictures: the cards in view, what happens to each, and the count of a pile.

The trackers are handed frames and a recogniser, and also run in the app, on OpenCV.js. Files
and cameras are read by `load.video`.
"""
