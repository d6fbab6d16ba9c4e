"""A video to BVH for Blender: python examples/video_to_bvh.py clip.mp4 motion.bvh"""

import sys

import kinelift

result = kinelift.lift(sys.argv[1])
result.save(sys.argv[2], person=result.people[0].id)
