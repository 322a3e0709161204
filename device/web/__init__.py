"""The page for phones, tablets and TVs. Its scripts, in `page/`, draw the JSON of a feed, and send back taps.

`service` starts `server`, whose thread checks each request in `admission` and answers it in `routes`, `streams`,
`filming` and `backups`. What is shown or changed is worked out on the app's thread, from `phones` down.
"""
