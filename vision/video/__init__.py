"""Moving pictures: following cards from frame to frame, and counting a pile as it is dealt.

`hand.HandTracker` and `pile.PileCounter` are handed frames and a recogniser. They need numpy and
seven functions of OpenCV: ``resize``, ``warpAffine``, ``GaussianBlur``, ``LUT``, ``inRange``,
``fillConvexPoly`` and ``connectedComponents``. Only `sources` decodes, and `writing` encodes.
"""
