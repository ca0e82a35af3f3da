"""Drive a session without a front end."""


def finish_jobs(session):
    while jobs := session.take_jobs():
        for job in jobs:
            job.run()
        session.update()
    return session.state
