# A JPEG that is stored on its side, a WebP with alpha, and two captions of a file that overlap.
size: 144x96
duration: 1s
fps: 2
background: _sky.jpg
captions: _talk.srt
caption_style: {size: 11px}
objects: [{type: image, file: _sign.webp, screen: top-right}]
