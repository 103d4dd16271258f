function leave = run_with_stand_in_egl(lines)
    % RUN_WITH_STAND_IN_EGL  Run code in a new Octave and folder, with stand_in_egl.c in front of EGL.
    %   The caller stays in that folder until LEAVE is cleared.
    source = fullfile(fileparts(mfilename('fullpath')), '..', 'stand_in_egl.c');
    leave = enter_new_folder();
    % The copy has another name, or the loader would take the stand-in for it.
    [~, real] = system('PATH=$PATH:/sbin ldconfig -p | grep -m 1 -o "/.*/libEGL.so.1$"');
    file = fopen('libEGL.so.X', 'w');
    fwrite(file, strrep(fileread(strtrim(real)), 'libEGL.so.1', 'libEGL.so.X'));
    fclose(file);
    assert(system(sprintf(['cc -shared -fPIC -o libEGL.so.1 -DREAL_EGL=''"libEGL.so.X"'' "%s" ' ...
                           '-Wl,-soname,libEGL.so.1,--no-as-needed -L. -l:libEGL.so.X'], source)), 0);
    run_in_octave(lines, ...
                  'GPULAB_DEVICE=cpu LD_LIBRARY_PATH="$PWD:$LD_LIBRARY_PATH" LD_PRELOAD=./libEGL.so.1');
end
