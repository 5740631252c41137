from annotator.store.checkpoints import Checkpoints


def test_a_stop_that_arrives_as_a_checkpoint_begins_still_ends_the_thread():
    checkpoints = Checkpoints(lambda: True)
    clear = checkpoints._due.clear

    def stopped_and_then_cleared():
        checkpoints._stopping.set()
        checkpoints._due.set()
        clear()

    checkpoints._due.clear = stopped_and_then_cleared
    checkpoints.request()
    checkpoints._thread.join(10)
    assert not checkpoints._thread.is_alive()
