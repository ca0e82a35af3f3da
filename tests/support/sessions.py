"""Drive a session without a front end."""

import pickle


def finish_jobs(session):
    while jobs := session.take_jobs():
        for job in jobs:
            job.run()
        session.update()
    return session.state


def finish_jobs_elsewhere(session):
    """As a front end whose jobs run in another process: only pickles pass between the two."""
    while jobs := session.take_jobs():
        for job in jobs:
            answers = []
            pickle.loads(pickle.dumps(job)).perform(answers.append)
            for answer in answers:
                job.receive(pickle.loads(pickle.dumps(answer)))
        session.update()
    return session.state
